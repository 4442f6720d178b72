; Paints four variations of a picture, and saves them as the layers of an XCF and as a contact sheet.
;
;   export MOTLEY_DEMO_CONTENT=photo.jpg MOTLEY_DEMO_STYLE=painting.jpg MOTLEY_DEMO_OUT=folder
;   gimp -i -d -f -b "$(cat demo.scm)" -b '(gimp-quit 0)'
;
; The second -b makes GIMP quit after an error too. It exits with 0 either way, so look for the files.

(define motley-demo-gap 8)

(define (motley-demo-getenv name)
  (or (getenv name) (error "Set the environment variable" name)))

; Two layers to a row, on white.
(define (motley-demo-contact-sheet layers)
  (let* ((across (+ (car (gimp-drawable-width (car layers))) motley-demo-gap))
         (down (+ (car (gimp-drawable-height (car layers))) motley-demo-gap))
         (rows (quotient (+ (length layers) 1) 2))
         (sheet (car (gimp-image-new (+ (* 2 across) motley-demo-gap) (+ (* rows down) motley-demo-gap) RGB))))
    (do ((rest layers (cdr rest))
         (place 0 (+ place 1)))
        ((null? rest))
      (let ((copy (car (gimp-layer-new-from-drawable (car rest) sheet))))
        (gimp-image-insert-layer sheet copy 0 0)
        (gimp-layer-set-offsets copy
                                (+ motley-demo-gap (* across (remainder place 2)))
                                (+ motley-demo-gap (* down (quotient place 2))))))
    (gimp-context-push)
    (gimp-context-set-background "white")
    (gimp-image-flatten sheet)
    (gimp-context-pop)
    sheet))

(define (motley-demo-save image folder name)
  (let ((path (string-append folder DIR-SEPARATOR name)))
    (gimp-file-save RUN-NONINTERACTIVE image (car (gimp-image-get-active-drawable image)) path path)
    (gimp-image-delete image)))

(define (motley-demo)
  (let* ((content (motley-demo-getenv "MOTLEY_DEMO_CONTENT"))
         (style (motley-demo-getenv "MOTLEY_DEMO_STYLE"))
         (folder (motley-demo-getenv "MOTLEY_DEMO_OUT"))
         (image (car (gimp-file-load RUN-NONINTERACTIVE content content))))
    (if (not (= (car (gimp-image-base-type image)) RGB))
        (gimp-image-convert-rgb image))
    (let* ((photograph (car (gimp-image-get-active-layer image)))
           ; No style layer, the method's own diversity, and four seeds from 1 up.
           (made (plug-in-motley RUN-NONINTERACTIVE image photograph -1 style -1 1 4 ""))
           (sheet (motley-demo-contact-sheet (vector->list (cadr made)))))
      (motley-demo-save image folder "motley-demo.xcf")
      (motley-demo-save sheet folder "motley-demo.png"))))

(motley-demo)
