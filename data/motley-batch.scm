; Paints a folder of pictures from a script, in GIMP 2.10 and GIMP 3:
;
;   (script-fu-motley-batch "frames" "painted" "painting.jpg" "seed=7" "png" TRUE)
;
; It paints every picture that it can, and then fails if there was one that it could not.

(define motley-batch-in-gimp-2 (defined? 'gimp-image-list))

; Returns (painted kept failed failures). GIMP 3 wants named arguments, which 2.10 cannot even read, so that
; call is kept as text.
(define (motley-batch-paint pictures results style options extension resume)
  (if motley-batch-in-gimp-2
      (plug-in-motley-batch RUN-NONINTERACTIVE pictures results extension resume style options)
      ((eval (read (open-input-string
                    "(lambda (pictures results style options extension resume)
                       (plug-in-motley-batch #:content-folder pictures #:output-folder results
                                             #:style-file style #:options options
                                             #:extension extension #:resume resume))")))
       pictures results style options extension resume)))

(define (script-fu-motley-batch pictures results style options extension resume)
  (let* ((tally (motley-batch-paint pictures results style options extension resume))
         (summary (string-append "Painted " (number->string (car tally))
                                 ", kept " (number->string (cadr tally))
                                 ", failed " (number->string (caddr tally)) ".")))
    (if (= (caddr tally) 0)
        (gimp-message summary)
        (begin
          (gimp-message (cadddr tally))
          (error summary)))))

(script-fu-register "script-fu-motley-batch"
  "" ; in no menu: the dialog has Apply to many
  "Repaint every picture of a folder with one style"
  "The Motley authors" "GPL-3.0-or-later" "2026"
  ""
  SF-DIRNAME  "Pictures" ""
  SF-DIRNAME  "Results" ""
  SF-FILENAME "Style" ""
  SF-STRING   "Options" "seed=1"
  SF-STRING   "Format (png, jpg, tif or xcf)" "png"
  SF-TOGGLE   "Resume: keep the results that are up to date" FALSE)
